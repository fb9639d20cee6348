/** Remote buffers: tensors kept off the heap, and the transfers that reach them. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.remote;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
