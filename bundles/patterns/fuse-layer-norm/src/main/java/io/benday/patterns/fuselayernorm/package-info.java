/** Recognises layer normalisation where an exporter has spelled it out. */
@NullMarked
package io.benday.patterns.fuselayernorm;

import org.jspecify.annotations.NullMarked;
