/**
 * Tensors and the other data that flows through a graph, with their types. Start at {@link Tensor}.
 *
 * {@snippet :
 * Tensor x = Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3);
 * x.type(); // float32[2,3]
 * x.getDouble(4); // 5.0, at row 1 and column 1
 * }
 *
 * <p>A {@link Datum} is data, and a {@link ValueType} is what is known of it beforehand. For a
 * tensor that is a {@link TensorType}: a {@link DataType} and a {@link Shape}. Sequences, optionals
 * and maps have a datum and a type each too. Types and shapes are immutable, while a tensor's
 * elements can be written.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tensor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
