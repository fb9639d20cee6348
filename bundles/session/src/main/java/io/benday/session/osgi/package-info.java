/** The OSGi host. Nothing here is loaded on a plain class path. */
@NullMarked
package io.benday.session.osgi;

import org.jspecify.annotations.NullMarked;
