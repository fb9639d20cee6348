package io.benday.internal.plugin;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs through SLF4J. Where the application has no SLF4J provider, SLF4J would print a notice of
 * its own and drop every message; there, warnings go to standard error and SLF4J is left alone.
 */
public final class Log {
  private static final String PROVIDERS = "META-INF/services/org.slf4j.spi.SLF4JServiceProvider";
  private static final String PROVIDER_PROPERTY = "slf4j.provider";
  private static final String BINDING_OF_SLF4J_1 = "org/slf4j/impl/StaticLoggerBinder.class";

  private final @Nullable Logger logger;

  private Log(@Nullable Logger logger) {
    this.logger = logger;
  }

  public static Log of(Class<?> owner) {
    try {
      return new Log(lacksProvider() ? null : LoggerFactory.getLogger(owner));
    } catch (NoClassDefFoundError _) {
      return new Log(null); // An OSGi framework need not have SLF4J at all.
    }
  }

  public void warn(String message) {
    if (logger == null) {
      System.err.println("Benday: " + message);
    } else {
      logger.warn(message);
    }
  }

  /** Asks for the message only if it will be shown. */
  public void debug(Supplier<String> message) {
    if (logger != null && logger.isDebugEnabled()) {
      logger.debug(message.get());
    }
  }

  /** Only the plain class path can be searched. A container connects providers in its own way. */
  private static boolean lacksProvider() {
    ClassLoader classPath = ClassLoader.getSystemClassLoader();
    return classPath.equals(LoggerFactory.class.getClassLoader())
        && System.getProperty(PROVIDER_PROPERTY) == null
        && classPath.getResource(PROVIDERS) == null
        && classPath.getResource(BINDING_OF_SLF4J_1) == null;
  }
}
