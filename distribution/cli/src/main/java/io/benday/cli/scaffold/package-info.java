/** {@code benday new-plugin}, which writes a plug-in's Maven project. */
@NullMarked
package io.benday.cli.scaffold;

import org.jspecify.annotations.NullMarked;
