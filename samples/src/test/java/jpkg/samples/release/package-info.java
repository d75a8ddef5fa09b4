/** What {@code jpkg release} writes, tried with the tools that its users' users have. */
package jpkg.samples.release;
