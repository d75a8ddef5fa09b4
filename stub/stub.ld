/* The section names conda-forge's builds of the compiler, which would make equal stubs differ. */
SECTIONS { /DISCARD/ : { *(.comment) } } INSERT AFTER .text;
