/** {@code benday plugins}, which lists the bundles and what each provides. */
@NullMarked
package io.benday.cli.plugins;

import org.jspecify.annotations.NullMarked;
