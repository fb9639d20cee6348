/** The ai.onnx.ml ops: trees, linear models, support vector machines and preprocessing. */
@NullMarked
package io.benday.ops.ml;

import org.jspecify.annotations.NullMarked;
