/** Tensors and the other data that flows through a graph, with their types. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tensor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
