/** Makes the transfers of inputs and outputs explicit ops. */
@NullMarked
package io.benday.transforms.hostio;

import org.jspecify.annotations.NullMarked;
