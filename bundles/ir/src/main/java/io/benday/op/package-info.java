/** How an op is defined, and the services that apply definitions to graphs. */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.op;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
