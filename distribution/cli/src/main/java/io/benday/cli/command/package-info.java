/** What every command stands on: its host, its common flags, and how it fails and exits. */
@NullMarked
package io.benday.cli.command;

import org.jspecify.annotations.NullMarked;
