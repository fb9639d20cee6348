/** Reads and writes files of tensors, and gives training data in batches. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.data;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
