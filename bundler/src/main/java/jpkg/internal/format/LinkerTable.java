package jpkg.internal.format;

import jpkg.internal.vfs.Content;

/**
 * @param field where the command holds the table's offset; the number of its items follows
 */
record LinkerTable(Struct command, int field, long items, Content content) {}
