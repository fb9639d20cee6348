/** Ops on strings and tokens. */
@NullMarked
package io.benday.ops.text;

import org.jspecify.annotations.NullMarked;
