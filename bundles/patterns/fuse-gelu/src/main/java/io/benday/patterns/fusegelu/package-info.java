/** Recognises GELU where an exporter has spelled it out. */
@NullMarked
package io.benday.patterns.fusegelu;

import org.jspecify.annotations.NullMarked;
