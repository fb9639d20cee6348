/** Between data files and a model's inputs and outputs. */
@NullMarked
package io.benday.cli.files;

import org.jspecify.annotations.NullMarked;
