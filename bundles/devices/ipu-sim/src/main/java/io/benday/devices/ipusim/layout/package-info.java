/** Lays out the tensors that no op computes, as the ops that read them would like. */
@NullMarked
package io.benday.devices.ipusim.layout;

import org.jspecify.annotations.NullMarked;
