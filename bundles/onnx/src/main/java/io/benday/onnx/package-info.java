/** Reads and writes ONNX files. Start at {@link io.benday.onnx.Onnx}. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.onnx;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
