/** {@code benday run}, which runs a model once. */
@NullMarked
package io.benday.cli.run;

import org.jspecify.annotations.NullMarked;
