/** Init, and the ops that move tensors to and from the host and remote buffers. */
@NullMarked
package io.benday.ops.exchange;

import org.jspecify.annotations.NullMarked;
