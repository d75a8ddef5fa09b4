package jpkg.internal.walker.node.packages.platform;

/** An addon, with its ABI if its platform is the target's. */
record Addon(NativeFile binary, int abi, boolean loadable) {}
