package io.heddle.spring;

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
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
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

    private PoolDeclarations() {}

    static boolean areIn(Environment environment) {
        return keysIn(environment).findAny().isPresent();
    }

    /** Returns the pools by name, or throws an exception that names a property. */
    static Map<String, PoolDeclaration> in(Environment environment) {
        var reader = new PoolDeclarations();
        // Files come first, since only they can spell a pool's name.
        List<Key> keys = keysIn(environment)
                .sorted(Comparator.comparing(Key::isVariable))
                .toList();
        for (Key key : keys) {
            if (!reader.hasRead(key)) {
                reader.readPoolOf(key, keys, Binder.get(environment));
            }
        }
        Map<String, PoolDeclaration> byName = new LinkedHashMap<>();
        reader.pools.values().forEach(pool -> byName.put(pool.name(), pool));
        return byName;
    }

    private static Stream<Key> keysIn(Environment environment) {
        return StreamSupport.stream(
                        ConfigurationPropertySources.get(environment).spliterator(), false)
                .flatMap(source ->
                        source instanceof IterableConfigurationPropertySource names ? keysIn(names) : Stream.empty());
    }

    private static Stream<Key> keysIn(IterableConfigurationPropertySource source) {
        return source.stream()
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

    private void readPoolOf(Key key, List<Key> keys, Binder binder) {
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
            String name = prefix.getLastElement(ConfigurationPropertyName.Form.ORIGINAL);
            pools.put(
                    prefix,
                    new PoolDeclaration(
                            key.isVariable ? name.toLowerCase(Locale.ROOT) : name, prefix.toString(), properties));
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

    private static RuntimeException unknown(Key key, String hint) {
        return new IllegalArgumentException("The property " + key.name + " is not one of Heddle's: " + hint
                + ". It is in " + key.property.getOrigin());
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
