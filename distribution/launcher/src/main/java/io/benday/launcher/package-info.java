/** Starts a host, on the class path or in Felix, and runs the command line in it. */
@NullMarked
package io.benday.launcher;

import org.jspecify.annotations.NullMarked;
