/** Reads and writes files of tensors, and tables of training data. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.data;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
