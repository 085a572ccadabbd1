package dev.yarnmend.rules.property;

import dev.yarnmend.catalogue.Property;
import dev.yarnmend.cluster.Edit;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.Scope;

final class ValuePadded extends Rule {
  ValuePadded() {
    super("value-padded", Scope.allRoles());
  }

  @Override
  protected void check(Context context) {
    for (TypedValue typed : TypedValue.in(context)) {
      Property.Type type = typed.property.type();
      if ((type != Property.Type.STRICT_LIST && type != Property.Type.CHOICE)
          || typed.key.endsWith(".log.level")) {
        continue;
      }
      for (String item : typed.value.split(",", -1)) {
        if (!item.equals(item.trim())) {
          report(context, typed, item.trim());
          break;
        }
      }
    }
  }

  private static void report(Context context, TypedValue typed, String item) {
    String message =
        "Hadoop does not trim this value, so it takes the white space "
            + (item.isEmpty() ? "for an item" : "beside '" + item + "' for part of it");
    // The ResourceManager itself trims its ids.
    boolean fails =
        typed.property.isLimitEnforced()
            && !typed.key.equals(Deployment.RM_IDS)
            && !(typed.key.endsWith(".hdfs-servers") && !startsPadded(typed.value));
    String trimmed = String.join(",", Lists.trimmed(String.valueOf(typed.entry.raw())));
    Edit edit =
        trimmed.isEmpty()
            ? context.view().remove(typed.key)
            : context.view().set(typed.key, trimmed);
    Fix fix =
        trimmed.equals(typed.entry.raw())
            ? Fix.manual("Remove the white space from the property that this one refers to")
            : typed.property.isLimitEnforced()
                ? Fix.safe("Remove the white space", edit)
                : Fix.unsafe(
                    "Remove the white space",
                    "the value is ignored today, and would take effect",
                    edit);
    (fails ? typed.reject(context, message) : context.warning(typed.key, message)).fix(fix);
  }

  /** White space after a file system's address may only lengthen its path. */
  private static boolean startsPadded(String list) {
    return list.matches("(?s)(.*,)?\\s+[\\w+.-]+:.*");
  }

  @Override
  public Doc doc() {
    return Doc.of("A list or a choice has white space that Hadoop does not trim.")
        .why(
            "Most values are trimmed, but the auxiliary services, the ResourceManager ids, the log"
                + " formats, the MapReduce framework and `mapreduce.job.hdfs-servers` are not. A"
                + " space after a comma, or a value on a line of its own, becomes part of a name.")
        .symptom(
            "Illegal character in scheme name at index 0",
            "The valid service name should only contain a-zA-Z0-9_")
        .fix(
            "Safe where the padded value fails. Unsafe where Hadoop ignores it, since it would"
                + " begin to count.")
        .source("Hadoop's code, 2.7.3 to 3.4.3. The fix is proven with a real job.")
        .example(Example.of("mapreduce.job.hdfs-servers", "hdfs://nn1/, hdfs://nn2/"))
        .build();
  }
}
