/** A graph of variables and vertices on tiles, and the engine that simulates it. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tile;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
