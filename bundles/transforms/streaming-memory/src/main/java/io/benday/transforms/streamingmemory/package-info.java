/** Keeps weights or optimizer state in remote buffers. */
@NullMarked
package io.benday.transforms.streamingmemory;

import org.jspecify.annotations.NullMarked;
