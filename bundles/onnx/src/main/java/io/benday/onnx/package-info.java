/**
 * Reads and writes ONNX files. Start at {@link Onnx}.
 *
 * {@snippet :
 * Model model = Onnx.read(Path.of("model.onnx"));
 * Onnx.write(model.withMetadata(Map.of("author", "me")), Path.of("copy.onnx"));
 * }
 *
 * <p>A session opens a file by itself, so use this package to look at a model, to change it, or to
 * share one among sessions. Reading needs no ops: whether they are installed shows when a session
 * opens.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.onnx;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
