package shale.pipeline;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.AttributeDefinition;
import org.osgi.service.metatype.MetaTypeProvider;
import org.osgi.service.metatype.ObjectClassDefinition;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.service.Option;

/** Describes the settings of whatever is installed at the moment to the Metatype service, where there is one. */
@Component(property = MetaTypeProvider.METATYPE_PID + "=" + Compiler.PID)
public final class SettingsMetatype implements MetaTypeProvider {
    private final Compiler compiler;

    @Activate
    public SettingsMetatype(@Reference Compiler compiler) {
        this.compiler = compiler;
    }

    @Override
    public ObjectClassDefinition getObjectClassDefinition(String id, @Nullable String locale) {
        List<AttributeDefinition> attributes = new ArrayList<>();
        compiler.options().forEach((key, option) -> attributes.add(new Attribute(key, option)));
        return new Definition(attributes);
    }

    @Override
    public String @Nullable [] getLocales() {
        return null;
    }

    private record Definition(List<AttributeDefinition> attributes) implements ObjectClassDefinition {
        @Override
        public String getName() {
            return "Shale";
        }

        @Override
        public String getID() {
            return Compiler.PID;
        }

        @Override
        public String getDescription() {
            return "The default settings of the shader compiler. TARGET/ in front of a key limits it to one target.";
        }

        @Override
        public AttributeDefinition @Nullable [] getAttributeDefinitions(int filter) {
            return filter == REQUIRED ? null : attributes.toArray(AttributeDefinition[]::new);
        }

        @Override
        public @Nullable InputStream getIcon(int size) {
            return null;
        }
    }

    private record Attribute(String key, Option option) implements AttributeDefinition {
        @Override
        public String getName() {
            return key;
        }

        @Override
        public String getID() {
            return key;
        }

        @Override
        public String getDescription() {
            return option.description();
        }

        @Override
        public int getCardinality() {
            return 0;
        }

        @Override
        public int getType() {
            return switch (option.kind()) {
                case BOOLEAN -> BOOLEAN;
                case INTEGER -> INTEGER;
                case TEXT -> STRING;
            };
        }

        @Override
        public String @Nullable [] getOptionValues() {
            return option.choices().isEmpty() ? null : option.choices().toArray(String[]::new);
        }

        @Override
        public String @Nullable [] getOptionLabels() {
            return getOptionValues();
        }

        @Override
        public String validate(String value) {
            try {
                Settings.checked(key, option, value);
                return "";
            } catch (UsageException e) {
                return String.valueOf(e.getMessage());
            }
        }

        @Override
        public String[] getDefaultValue() {
            return new String[] {option.defaultValue()};
        }
    }
}
