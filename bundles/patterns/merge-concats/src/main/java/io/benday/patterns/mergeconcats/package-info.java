/** A Concat takes in the Concats that feed it along the same axis. */
@NullMarked
package io.benday.patterns.mergeconcats;

import org.jspecify.annotations.NullMarked;
