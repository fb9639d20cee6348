/** {@code benday shell}: its commands, and the models that stay open between them. */
@NullMarked
package io.benday.cli.shell;

import org.jspecify.annotations.NullMarked;
