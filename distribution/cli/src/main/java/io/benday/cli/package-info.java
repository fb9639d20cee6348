/**
 * The {@code benday} command, and its way in from each host. The commands are in the sub-packages.
 * Nothing here is exported: a class is public only for its neighbours.
 */
@NullMarked
package io.benday.cli;

import org.jspecify.annotations.NullMarked;
