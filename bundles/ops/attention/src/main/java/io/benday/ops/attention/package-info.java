/** Attention, its linear kin, and rotary position embeddings. */
@NullMarked
package io.benday.ops.attention;

import org.jspecify.annotations.NullMarked;
