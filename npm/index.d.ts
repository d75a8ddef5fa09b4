/** Runs once, before jpkg looks at the app's files. */
export type PreBuildHook = () => void | Promise<void>;

/** Runs once for each executable, with its absolute path. */
export type PostBuildHook = (output: string) => void | Promise<void>;

/** Runs for each file that ships, with its absolute path. It gives the new contents, or nothing to keep them. */
export type TransformHook = (
  file: string,
  contents: Buffer,
) => string | Buffer | void | Promise<string | Buffer | void>;

export type PkgCompressType = 'None' | 'GZip' | 'Brotli' | 'Zstd';

/** Each option stands for the pkg flag of that name, and beats the configuration. */
export interface PkgExecOptions {
  /** A script, a package.json or its folder. */
  input: string;
  /** Such as `['node24-linux-x64']` or `['host']`. */
  targets?: string | string[];
  /** A configuration file. */
  config?: string;
  /** The executable's path. */
  output?: string;
  /** The folder for the executables. */
  outputPath?: string;
  /** Node and V8 flags to bake in, without their dashes. */
  bakeOptions?: string | string[];
  compress?: PkgCompressType;
  /** Compile Node from source. */
  build?: boolean;
  bytecode?: boolean;
  debug?: boolean;
  fallbackToSource?: boolean;
  nativeBuild?: boolean;
  noDictionary?: string | string[];
  public?: boolean;
  publicPackages?: string | string[];
  sea?: boolean;
  signature?: boolean;
  /** Ship the app's own code as bytecode alone. */
  sourceless?: boolean;
  /** A function, or a shell command. */
  preBuild?: string | PreBuildHook;
  /** A function, or a shell command, which finds the path in `PKG_OUTPUT`. */
  postBuild?: string | PostBuildHook;
  transform?: TransformHook;
}

/**
 * Builds executables, given the command line's arguments or options.
 * A failure rejects with an error that holds jpkg's message; the process goes on.
 */
export function exec(argumentsOrOptions: string[] | PkgExecOptions): Promise<void>;
