package dev.yarnmend.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** A release's classes, apart from the helper's own Hadoop. */
public final class ReleaseLoader extends URLClassLoader {
  public ReleaseLoader(HadoopRelease release) {
    super(new URL[0], ClassLoader.getPlatformClassLoader());
    try {
      for (Path jar : release.jars()) {
        addURL(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Puts a folder on the classpath, as a daemon's configuration is. */
  public void addFolder(Path folder) throws IOException {
    addURL(folder.toUri().toURL());
  }

  /**
   * * Runs an action with this as the thread's class loader, which is where Hadoop looks for
   * resources.
   */
  public <T> T within(Callable<T> action) throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(this);
    try {
      return action.call();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  /** A {@code Configuration} of just these files. It reads them when first asked for a value. */
  public Object configuration(URL... files) throws Exception {
    Object configuration =
        loadClass("org.apache.hadoop.conf.Configuration")
            .getConstructor(boolean.class)
            .newInstance(false);
    for (URL file : files) {
      configuration.getClass().getMethod("addResource", URL.class).invoke(configuration, file);
    }
    return configuration;
  }

  /** Has YARN and MapReduce register their deprecated names, as their daemons and clients do. */
  public void registerDeprecations() throws Exception {
    Class.forName("org.apache.hadoop.yarn.conf.YarnConfiguration", true, this);
    loadClass("org.apache.hadoop.mapreduce.util.ConfigUtil")
        .getMethod("loadResources")
        .invoke(null);
  }
}
