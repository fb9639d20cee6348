/** Remote buffers: tensors that are kept off the device and off the heap. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.remote;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
