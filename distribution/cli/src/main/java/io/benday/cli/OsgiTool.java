package io.benday.cli;

import io.benday.cli.command.Host;
import io.benday.cli.terminal.Console;
import io.benday.loader.Plugins;
import io.benday.session.Benday;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The command line inside an OSGi framework, as a service. */
@Component(service = ToolProvider.class, property = "name=" + BendayCommand.NAME)
public final class OsgiTool implements ToolProvider {
  /** A framework property, with one folder on each line. */
  private static final String PLUGIN_FOLDERS = "benday.plugins.folders";

  private final Host host;

  @Activate
  public OsgiTool(BundleContext context, @Reference Benday benday) {
    host = new FrameworkHost(context, benday);
  }

  @Override
  public String name() {
    return BendayCommand.NAME;
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    return BendayCommand.execute(host, new Console(out, err), args);
  }

  private record FrameworkHost(BundleContext context, Benday benday) implements Host {
    @Override
    public Optional<Plugins> plugins() {
      return Optional.ofNullable(context.getServiceReference(Plugins.class))
          .map(context::getService);
    }

    @Override
    public List<Path> pluginFolders() {
      String folders = context.getProperty(PLUGIN_FOLDERS);
      return folders == null ? List.of() : folders.lines().map(Path::of).toList();
    }
  }
}
