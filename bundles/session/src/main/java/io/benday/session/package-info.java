/**
 * Loads, builds, runs and trains models. Most programs need only this package and {@code
 * io.benday.tensor}.
 *
 * {@snippet :
 * try (InferenceSession session = InferenceSession.open(Path.of("model.onnx"))) {
 *   Outputs outputs = session.run(Map.of("x", Tensor.of(pixels, 1, 3, 224, 224)));
 *   float[] scores = outputs.floats();
 * }
 * }
 *
 * <ul>
 *   <li>To run a model, open an {@link InferenceSession}. {@link SessionOptions} choose the device
 *       and all else.
 *   <li>To train one, open a {@link TrainingSession} with a {@link Loss} and an {@link Optimizer}.
 *   <li>To make or extend one, get a {@link Builder} from {@link Benday}, which also says which
 *       plug-ins are used.
 *   <li>To see or edit what the compiler makes of one, ask {@link Benday} for an {@link Ir}.
 * </ul>
 *
 * <p>Failures are unchecked, and extend {@link io.benday.error.BendayException}. Nothing takes or
 * gives null unless it is marked {@code @Nullable}. Start the JVM with {@code --add-modules
 * jdk.incubator.vector}, or the {@code cpu} device runs scalar loops.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.session;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
