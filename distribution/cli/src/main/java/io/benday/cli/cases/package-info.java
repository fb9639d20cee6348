/** {@code benday test}, which checks models against the results in ONNX's test layout. */
@NullMarked
package io.benday.cli.cases;

import org.jspecify.annotations.NullMarked;
