/** Ops on sequences and optionals. */
@NullMarked
package io.benday.ops.sequence;

import org.jspecify.annotations.NullMarked;
