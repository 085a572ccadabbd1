package dev.yarnmend.rules.property;

import dev.yarnmend.catalogue.Property;
import dev.yarnmend.catalogue.Typos;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Keys;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class ClassMisnamed extends Rule {
  ClassMisnamed() {
    super("class-misnamed", Scope.of(Role.RESOURCEMANAGER, Role.NODEMANAGER));
  }

  @Override
  protected void check(Context context) {
    for (TypedValue typed : TypedValue.in(context)) {
      String written = typed.value.trim();
      if (typed.property.type() != Property.Type.CLASS
          || typed.property.choices().contains(written)) {
        continue;
      }
      String meant = meant(written, typed.property.choices());
      boolean unused =
          typed.key.contains("mapreduce_shuffle")
              && !context.view().getList(Keys.AUX_SERVICES).contains("mapreduce_shuffle");
      if (meant != null && !unused) {
        typed
            .reject(context, "Hadoop has no class " + written)
            .stopsDaemon(typed.switchedOn)
            .unsafeFix(
                "Write " + meant,
                "a class of your own with that name would no longer be used",
                context.view().set(typed.key, meant));
      }
    }
  }

  /** A slip in the name, or the right class with no package or a wrong one of Hadoop's. */
  private static @Nullable String meant(String written, List<String> classes) {
    for (String name : classes) {
      boolean sameName =
          name.substring(name.lastIndexOf('.') + 1)
              .equalsIgnoreCase(written.substring(written.lastIndexOf('.') + 1));
      if (sameName && (written.indexOf('.') < 0 || written.startsWith("org.apache.hadoop."))) {
        return name;
      }
    }
    return Typos.meant(written, classes);
  }

  @Override
  public Doc doc() {
    return Doc.of(
            "The scheduler, state store, container executor or shuffle handler is nearly, but not"
                + " quite, one of Hadoop's classes.")
        .why(
            "The daemon cannot load the class and exits. A class that resembles none of Hadoop's is"
                + " taken for the site's own.")
        .symptom(
            "ClassNotFoundException: Class org.apache.hadoop.yarn.server.",
            "Could not instantiate Scheduler",
            "ClassNotFoundException: Class org.apache.hadoop.mapreduce.ShuffleHandler")
        .fix("Unsafe: the name becomes that of Hadoop's class, which is a guess at what was meant.")
        .source(
            "The classes are checked against Hadoop's jars. The fix is proven on a real"
                + " ResourceManager.")
        .shownBy(
            Example.of(
                Deployment.SCHEDULER,
                "org.apache.hadoop.yarn.server.resourcemanager.scheduler.FairScheduler"));
  }
}
