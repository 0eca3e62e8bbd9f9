package io.heddle.spring;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Reads {@code heddle.pools.*}, and refuses any key there that it has not read.
 *
 * <p>Boot's binding of a map does not serve. An environment variable has no dashes, so it would make a second pool
 * {@code orderevents} beside {@code order-events}, and Boot checks no variable for unknown keys.
 */
final class PoolDeclarations implements BindHandler {
    static final String PREFIX = "heddle.pools";

    private static final List<ConfigurationPropertyName> ROOTS =
            List.of(ConfigurationPropertyName.of(PREFIX), ConfigurationPropertyName.of("heddle.pool"));
    private static final int POOL_DEPTH = 3;

    /** A property that a source has. */
    private record Key(ConfigurationPropertyName name, ConfigurationProperty property, boolean isVariable) {
        boolean isEmpty() {
            return property.getValue().toString().isBlank();
        }
    }

    private final Map<ConfigurationPropertyName, PoolDeclaration> pools = new LinkedHashMap<>();
    private final Set<ConfigurationPropertyName> read = new HashSet<>();

    /** The same without dots and dashes, since a variable may have an underscore for either. */
    private final Set<String> readLetters = new HashSet<>();

    private final List<Key> keys;
    private final Binder binder;

    private PoolDeclarations(Environment environment) {
        // Files come first, since only they can spell a pool's name.
        keys = keysIn(environment).sorted(Comparator.comparing(Key::isVariable)).toList();
        var placeholders = new PropertySourcesPlaceholdersResolver(environment);
        binder = new Binder(
                sourcesOf(environment)
                        .flatMap(PoolDeclarations::withAnySpelling)
                        .toList(),
                value -> placeholders.resolvePlaceholders(value instanceof String text ? text.strip() : value));
    }

    static boolean areIn(Environment environment) {
        return keysIn(environment).findAny().isPresent();
    }

    /** Returns the pools by name, or throws an exception that names a property. */
    static Map<String, PoolDeclaration> in(Environment environment) {
        sourcesOf(environment).forEach(PoolDeclarations::refuseDroppedLetters);
        var reader = new PoolDeclarations(environment);
        for (Key key : reader.keys) {
            if (!reader.hasRead(key)) {
                reader.readPoolOf(key);
            }
        }
        Map<String, PoolDeclaration> byName = new LinkedHashMap<>();
        reader.pools.values().forEach(pool -> byName.put(pool.name(), pool));
        return byName;
    }

    private static Stream<ConfigurationPropertySource> sourcesOf(Environment environment) {
        return StreamSupport.stream(
                ConfigurationPropertySources.get(environment).spliterator(), false);
    }

    /** Boot finds a variable that has an underscore for every dash, or for none. This adds the forms in between. */
    private static Stream<ConfigurationPropertySource> withAnySpelling(ConfigurationPropertySource source) {
        Map<String, ConfigurationProperty> variables = keysIn(source)
                .filter(Key::isVariable)
                .collect(Collectors.toMap(key -> lettersOf(key.name), Key::property, (first, second) -> first));
        return variables.isEmpty() ? Stream.of(source) : Stream.of(source, name -> variables.get(lettersOf(name)));
    }

    /** Boot would drop such characters in silence, and make a pool or a tenant of another name. */
    private static void refuseDroppedLetters(ConfigurationPropertySource source) {
        if (source.getUnderlyingSource() instanceof EnumerablePropertySource<?> properties) {
            for (String name : properties.getPropertyNames()) {
                if (name.startsWith(PREFIX + ".")
                        && !name.replaceAll("\\[[^]]*]", "").matches("[\\w.-]*")) {
                    throw new InvalidConfigurationPropertyValueException(
                            name,
                            properties.getProperty(name),
                            "a name that has more than ASCII letters, digits, dashes and underscores must be in brackets, as in \"[my pool]\"");
                }
            }
        }
    }

    private static Stream<Key> keysIn(Environment environment) {
        return sourcesOf(environment).flatMap(PoolDeclarations::keysIn);
    }

    private static Stream<Key> keysIn(ConfigurationPropertySource source) {
        return (source instanceof IterableConfigurationPropertySource names
                        ? names.stream()
                        : Stream.<ConfigurationPropertyName>empty())
                .filter(name -> ROOTS.stream().anyMatch(root -> root.equals(name) || root.isAncestorOf(name)))
                .flatMap(name -> Stream.ofNullable(source.getConfigurationProperty(name))
                        .map(property -> new Key(
                                name,
                                property,
                                source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource)))
                .filter(key -> key.name.getNumberOfElements() >= POOL_DEPTH || !key.isEmpty());
    }

    private boolean hasRead(Key key) {
        return read.contains(key.name) || (key.isVariable && readLetters.contains(lettersOf(key.name)));
    }

    private static String lettersOf(ConfigurationPropertyName name) {
        return name.toString().toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
    }

    private void readPoolOf(Key key) {
        int depth = key.name.getNumberOfElements();
        if (depth < POOL_DEPTH
                || !ROOTS.get(0).isAncestorOf(key.name)
                || key.name.isNumericIndex(POOL_DEPTH - 1)
                || (depth == POOL_DEPTH && !key.isEmpty())) {
            throw unknown(key, "a pool's properties are written as " + PREFIX + ".NAME.KEY");
        }
        ConfigurationPropertyName prefix = key.name.chop(POOL_DEPTH);
        if (!pools.containsKey(prefix)) {
            PoolProperties properties = keys.stream().map(Key::name).anyMatch(prefix::isAncestorOf)
                    ? binder.bind(prefix, Bindable.of(PoolProperties.class), this)
                            .orElse(PoolProperties.DEFAULTS)
                    : PoolProperties.DEFAULTS;
            pools.put(prefix, new PoolDeclaration(namesOf(prefix), prefix.toString(), properties));
        }
        if (depth > POOL_DEPTH && !hasRead(key)) {
            throw unknown(
                    key,
                    "a pool's keys are "
                            + Stream.of(PoolProperties.class.getRecordComponents())
                                    .map(component -> DataObjectPropertyName.toDashedForm(component.getName()))
                                    .collect(Collectors.joining(", "))
                            + "; a tenant's are weight, max-threads, max-queued");
        }
    }

    /** Returns each spelling that a file has for a pool, beginning with that of the file which the others override. */
    private List<String> namesOf(ConfigurationPropertyName pool) {
        List<String> names = new ArrayList<>();
        for (Key key : keys) {
            if (!key.isVariable && (pool.equals(key.name) || pool.isAncestorOf(key.name))) {
                names.add(0, key.name.getElement(POOL_DEPTH - 1, ConfigurationPropertyName.Form.ORIGINAL));
            }
        }
        return names.isEmpty()
                ? List.of(pool.getLastElement(ConfigurationPropertyName.Form.UNIFORM))
                : names.stream().distinct().toList();
    }

    private static RuntimeException unknown(Key key, String hint) {
        String variables = key.isVariable ? ". A pool that only variables declare has no underscore in its name" : "";
        return new InvalidConfigurationPropertyValueException(
                key.name.toString(),
                key.property.getValue(),
                "Heddle has no such property: " + hint + variables + ". It is in " + key.property.getOrigin());
    }

    @Override
    public <T> Bindable<T> onStart(ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
        if (context.getDepth() > 0) {
            read.add(name);
            readLetters.add(lettersOf(name));
        }
        return target;
    }

    /** YAML gives 1.000 as a decimal, which Spring would cut down to 1 in silence. */
    @Override
    public Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
        ConfigurationProperty property = context.getConfigurationProperty();
        if (result instanceof Integer && property != null && property.getValue() instanceof Double) {
            throw new IllegalArgumentException(
                    name + " must be a whole number, without a point, but is " + property.getValue());
        }
        return result;
    }
}
