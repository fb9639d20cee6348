/** Text for people and JSON for scripts: where it goes, and how it is laid out. */
@NullMarked
package io.benday.cli.terminal;

import org.jspecify.annotations.NullMarked;
