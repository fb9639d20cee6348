/** Spells composite ops in simpler ones where the device has no kernel for them. */
@NullMarked
package io.benday.transforms.decompose;

import org.jspecify.annotations.NullMarked;
