package dev.yarnmend.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.value.AutoValue;
import dev.yarnmend.config.Json;
import dev.yarnmend.config.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets or removes one key of one file, for some roles. A target decides where that is written. */
@AutoValue
public abstract class Edit {
  public abstract ConfigFile file();

  public abstract String property();

  public abstract Set<Role> roles();

  /** The group of the views that it is for, as {@link View#group} names it. */
  public abstract @Nullable String group();

  /** What the file says now; null means unset. */
  public abstract @Nullable String from();

  public abstract @Nullable String to();

  public static Edit of(
      ConfigFile file,
      String property,
      Set<Role> roles,
      @Nullable String group,
      @Nullable String from,
      @Nullable String to) {
    return new AutoValue_Edit(
        file, property, Collections.unmodifiableSet(EnumSet.copyOf(roles)), group, from, to);
  }

  public final boolean appliesTo(View view) {
    return roles().contains(view.role()) && Objects.equals(group(), view.group());
  }

  /** Joins edits that differ only in their roles. */
  public static List<Edit> merge(Collection<Edit> edits) {
    Map<List<Object>, Edit> merged = new LinkedHashMap<>();
    for (Edit edit : edits) {
      merged.merge(
          Arrays.asList(edit.file(), edit.property(), edit.group(), edit.from(), edit.to()),
          edit,
          Edit::join);
    }
    return new ArrayList<>(merged.values());
  }

  private Edit join(Edit other) {
    Set<Role> roles = EnumSet.copyOf(roles());
    roles.addAll(other.roles());
    return of(file(), property(), roles, group(), from(), to());
  }

  public final ObjectNode toJson() {
    ObjectNode json = Json.object().put("file", file().fileName()).put("property", property());
    json.set("roles", Json.array(roles()));
    return json.put("group", group()).put("from", from()).put("to", to());
  }

  public static Edit fromJson(JsonNode json) {
    Set<Role> roles = EnumSet.noneOf(Role.class);
    for (String role : Json.texts(json.path("roles"))) {
      roles.addAll(Role.parse(role));
    }
    if (roles.isEmpty() || !json.has("to")) {
      throw new Refusal("an edit lacks its 'roles' or its 'to'");
    }
    return of(
        ConfigFile.parse(Json.required(json, "file")),
        Json.required(json, "property"),
        roles,
        Json.optional(json, "group"),
        Json.optional(json, "from"),
        Json.optional(json, "to"));
  }
}
