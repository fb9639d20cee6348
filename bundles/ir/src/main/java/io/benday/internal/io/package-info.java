/** How every file format gets at its bytes, and saves them safely. No part of the API. */
@Export(attribute = "x-internal:=true")
@Version("0.1.0")
@NullMarked
package io.benday.internal.io;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
