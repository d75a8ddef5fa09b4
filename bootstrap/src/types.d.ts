/** What the build knows about the app. */
interface Manifest {
  name: string;
  /** The folder below /snapshot that holds the app. */
  mount: string;
  entry: string;
  /** In a release of several commands, the name and the entry of each. */
  commands?: [name: string, entry: string][];
  /** Which of them this is. The bootstrap sets it. */
  command?: string;
  /** Node's flags, as `--options` baked them in. */
  options: string[];
  /** The packed modules that load before the entry, each with Node's flag for it. */
  preloads?: [flag: '--require' | '--import' | '--experimental-loader', shipped: string][];
  /** Defaults that the real environment beats. */
  env?: Record<string, string>;
  /** What a server's `--env-file` flags name, in their order. */
  envFiles?: [path: string, required: boolean][];
  /** The start script's own arguments. */
  args?: string[];
  /** Where code caches come from: the backpack, the user's machine, or nowhere. */
  bytecode: 'packed' | 'user' | 'none';
  /** Whether the app lives in its cache folder, where native code can see it. */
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
  server?: { checkout: string; outputs: string[]; emptied?: string[] };
}

/** The folder that plays the part of a server's checkout. */
interface Home {
  folder: string;
  /** The folder that the server was started in, and why that is no home, if it isn't. */
  shared?: { start?: string; why: string };
  /** Whether the app's own files lie there. If not they stay under the root, and writes are sent there. */
  holdsCode: boolean;
  /** The build that has last looked at the hidden folder, and whether it could bring that up to date. */
  build?: string;
  hasNotes?: boolean;
}

/** What a worker, or a child that acts as Node, inherits from the code that started it. */
interface ParentState {
  /** `process.execPath`, which the system forgets once an upgrade has replaced the file. */
  executable?: string;
  /** Which command the parent is, in an executable of several. */
  command?: string;
  /** The folder in the cache that holds a relocated app. */
  cache?: string;
  home?: Home;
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
  internalBinding(name: string): any;
  /** Node's record of each built-in module, private ones too. */
  builtins: Map<string, any>;
  manifest: Manifest;
  /** Compiles one asset of the bootstrap, from its packed code cache or else from the given one. */
  compile(asset: string, cache?: Uint8Array, serializes?: boolean): { function(): any; cachedData?: Uint8Array };
  parentState?: ParentState;
  home?: Home;
};
