/** Checks and orders the transfers of each remote buffer. */
@NullMarked
package io.benday.transforms.remotesetup;

import org.jspecify.annotations.NullMarked;
