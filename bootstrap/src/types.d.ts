/** One run of Node in a start command. */
interface Step {
  entry: string;
  /** A link to the entry, by which it is started. */
  link?: string;
  /** The shipped folder that it runs in, unless that is the one that a server's home stands for. */
  folder?: string;
  /** Node's flags that other steps lack, and that are therefore not baked in. */
  flags?: string[];
  /** The packed modules that load before the entry, each with Node's flag for it. */
  preloads?: [flag: '--require' | '--import' | '--experimental-loader', shipped: string][];
  /** Defaults that the real environment beats. */
  env?: Record<string, string>;
  /** What a server's `--env-file` flags name, in their order. */
  envFiles?: [path: string, required: boolean][];
  /** The start script's own arguments. */
  args?: string[];
}

/** The step that gets the user's arguments, with the others of its script. */
interface Command extends Step {
  before?: Step[];
  after?: Step[];
  /** Its name, in an executable of several. */
  command?: string;
  /** The name of its script in package.json, in such an executable. */
  script?: string;
}

/** What the build knows about the app. */
interface Manifest extends Command {
  name: string;
  /** The folder below /snapshot that holds the app. */
  mount: string;
  /** If there are several, the default first. The bootstrap copies the chosen one into the manifest. */
  commands?: Command[];
  /** Node's flags that are baked in. */
  options: string[];
  /** Where code caches come from: the backpack, the user's machine, or nowhere. */
  bytecode: 'packed' | 'user' | 'none';
  /** Whether the app has native code, and so needs real paths. */
  relocated: boolean;
  /** Whether meta/unpack.json narrows what is extracted. */
  narrowed: boolean;
  /** Whether meta/pruned.json lists files that were left out. */
  pruned: boolean;
  /** The languages that `--locales` kept. */
  locales?: string[];
  /** The value of `process.versions.pkg`, when pkg's run-time contract applies. */
  pkg?: string;
  debug: boolean;
  /** Set in a Windows executable that has no console. */
  hidesConsole?: boolean;
  /** `checkout` is the shipped folder of the app's own package, and `member` that of a package below it that serves. */
  server?: { checkout: string; member?: string; outputs: string[]; emptied?: string[] };
  /** Of a command that has a home. */
  package?: { name: string; checkout: string };
}

/** Where an app's home is, and what its processes know of it. */
interface HomePlace {
  folder: string;
  /** Whether a server sees its own files under that folder's path. */
  isShown?: boolean;
  /** A real folder that stands for /snapshot, or a place for a link to one. */
  base?: string;
  isReadOnly?: boolean;
  /** The shared folder that a server was started in. */
  left?: string;
  userData?: string;
  /** The build that has opened the home. */
  build?: string;
  /** The scripts there that standard error has named, each in angle brackets. */
  passedOver?: string;
}

/** What a call may do to a path. */
interface Change {
  /** Whether it follows a link in the last segment. */
  follow: boolean;
  creates?: boolean;
  removes?: boolean;
  /** How many levels of a folder it touches: by default all if it removes, and else none. */
  depth?: number;
}

/** Who can't see the backpack. Each needs more files than the one before. */
type Reader = 'addon' | 'program' | 'anything';

/** All that the rest of the bootstrap knows of a home. */
interface Home {
  /** The folders with which a path of the app's may start. One that lies in another comes first. */
  spellings: string[];
  concerns(file: string): boolean;
  /** The path below /snapshot. With `mayBorrow`, a folder above a server's home may stand for one of its workspace. */
  canonical(file: string, mayBorrow?: boolean): string | undefined;
  /** A canonical path as the app is shown it. */
  spell(inner: string): string;
  /** A command's home is made at its first write. Only `prepare` and `realize` make it. */
  exists(): boolean;
  locate(file: string, follow: boolean): import('./mount.js').Location;
  /** Of a packed folder: the entries that still show, and its counterpart on the disk. */
  contentsOf(folder: string): { packed: import('./backpack.js').Entry[]; folder?: string } | undefined;
  /** The real folder that would take a copy. */
  nearestOnDisk(file: string): string | undefined;
  /** Copies what a call may change. */
  prepare(file: string, change: Change): import('./mount.js').Location;
  /** Copies what a reader needs, and gives a real path. It gives none if the file can't run from the home. */
  realize(file: string, reader: Reader, runs?: boolean): string | undefined;
  /** Says so if the home holds another text than this script's. */
  passOver(script: import('./backpack.js').Entry): void;
}

/** What a worker, or a child that acts as Node, inherits from the code that started it. */
interface ParentState {
  /** `process.execPath`, which the system forgets once an upgrade has replaced the file. */
  executable?: string;
  /** Which command the parent is, in an executable of several. */
  command?: string;
  /** The folder in the cache that holds a relocated app. */
  cache?: string;
  home?: HomePlace;
  /** The working folder, when it is a packed one. */
  cwd?: string;
  /** The scripts of `--require`, which Node would load before the snapshot is there. */
  preloads?: string[];
  /** The value of `--input-type`, which Node would apply to a worker's bootstrap. */
  inputType?: string;
  /** Whether flags of its own take the place of the manifest's preloads. */
  hasOwnFlags?: boolean;
  /** NODE_OPTIONS as the app gave it, when the variable was changed to start this child or worker. */
  nodeOptions?: string | null;
  /** A worker's view of the process's open packed files. */
  descriptors?: SharedArrayBuffer;
  /** A worker's `process.execArgv`. */
  execArgv?: string[];
  /** What Node had asked the worker to run. */
  script?: { filename: string; doEval: string | false };
  /** Whether the child may turn out to be the app: a shell or a wrapper hid its arguments from the parent. */
  undecided?: boolean;
}

/** What start.js gives to every module of the bootstrap. */
declare const host: {
  /** The file that this process runs. For a compact executable, that is the copy in the cache. */
  program: string;
  internalBinding(name: string): any;
  /** Node's record of each built-in module, private ones too. */
  builtins: Map<string, any>;
  manifest: Manifest;
  /** Compiles one asset of the bootstrap, from its packed code cache or else from the given one. */
  compile(asset: string, cache?: Uint8Array, serializes?: boolean): { function(): any; cachedData?: Uint8Array };
  parentState?: ParentState;
  /** The folder in the cache that holds the app, if native code needs real paths and no home gives them. */
  cache?: string;
  home?: HomePlace;
};
