/**
 * What end-to-end tests share: ways to run jpkg, stock Node and the executables that jpkg makes.
 */
@NullMarked
package jpkg.samples.harness;

import org.jspecify.annotations.NullMarked;
