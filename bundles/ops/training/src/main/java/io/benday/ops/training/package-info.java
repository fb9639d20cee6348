/** The ai.onnx.preview.training ops: optimizer steps and Gradient. */
@NullMarked
package io.benday.ops.training;

import org.jspecify.annotations.NullMarked;
