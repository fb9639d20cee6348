/**
 * Remote buffers: tensors that are kept off the device and off the heap.
 *
 * <p>A {@link RemoteBuffer} describes one, as a graph uses it. {@link RemoteMemory} holds a
 * session's data, for the kernels and devices that load and store it. An application reaches a
 * buffer through its session's {@code copyToRemoteBuffer} and {@code copyFromRemoteBuffer}.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.remote;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
