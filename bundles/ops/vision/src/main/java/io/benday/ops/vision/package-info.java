/** Ops that sample, crop, decode and detect in images. */
@NullMarked
package io.benday.ops.vision;

import org.jspecify.annotations.NullMarked;
