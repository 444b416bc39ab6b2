package shale.ir.core.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import shale.ir.api.DescriptorKind;
import shale.ir.api.Intrinsic;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Variable;
import shale.ir.api.service.PipelineState;

/** Where each binding lies in its set. Bindings follow each other in order, but arrays without a size come last. */
public final class SetLayout {
    /** The elements set aside for an array without a size that has another after it. */
    private static final int UNSIZED_CAPACITY = 4096;

    /** What an element holds. */
    public enum Kind {
        BUFFER,
        TEXEL_BUFFER,
        IMAGE,
        SAMPLER,
        IMAGE_AND_SAMPLER
    }

    /**
     * The descriptors of one binding.
     *
     * @param count the length of the array; 0 if it has no size and ends its set
     * @param offset from the start of the set, in the units of the target's strides
     */
    public record Range(int set, int binding, Kind kind, int count, int offset) {}

    private final int maxSets;
    private final ToIntFunction<Kind> strides;
    private final List<Range> ranges = new ArrayList<>();
    private final Map<Place, Range> byPlace = new HashMap<>();

    /** OpenGL numbers each kind of binding by itself, so the kind is part of a binding's identity. */
    private record Place(int set, int binding, Kind kind) implements Comparable<Place> {
        static Place of(Variable variable) {
            Placement.Descriptor descriptor = (Placement.Descriptor) variable.placement();
            return new Place(descriptor.set(), descriptor.binding(), kindOf(DescriptorKind.of(variable)));
        }

        @Override
        public int compareTo(Place other) {
            if (set != other.set) {
                return Integer.compare(set, other.set);
            }
            return binding != other.binding ? Integer.compare(binding, other.binding) : kind.compareTo(other.kind);
        }
    }

    private SetLayout(int maxSets, ToIntFunction<Kind> strides) {
        this.maxSets = maxSets;
        this.strides = strides;
    }

    /** The application's layout if it gives one, and otherwise one for the variables of all stages. */
    public static SetLayout of(List<Shader> stages, PipelineState state, int maxSets, ToIntFunction<Kind> strides) {
        Map<Place, Integer> counts = new TreeMap<>();
        for (PipelineState.Binding binding : state.bindings()) {
            counts.put(new Place(binding.set(), binding.binding(), kindOf(binding.kind())), binding.count());
        }
        for (Shader shader : stages) {
            for (Variable variable : shader.variables()) {
                if (variable.placement() instanceof Placement.Descriptor descriptor
                        && state.bindings().isEmpty()) {
                    Place place = Place.of(variable);
                    int other = counts.getOrDefault(place, 1);
                    counts.put(place, other == 0 || descriptor.count() == 0 ? 0 : Math.max(other, descriptor.count()));
                }
            }
        }
        SetLayout layout = new SetLayout(maxSets, strides);
        List<Place> set = new ArrayList<>();
        for (Place place : counts.keySet()) {
            if (!set.isEmpty() && set.get(0).set() != place.set()) {
                layout.addSet(set, counts);
                set.clear();
            }
            set.add(place);
        }
        layout.addSet(set, counts);
        return layout;
    }

    private void addSet(List<Place> places, Map<Place, Integer> counts) {
        List<Place> ordered = new ArrayList<>();
        int sized = 0;
        for (Place place : places) {
            ordered.add(counts.getOrDefault(place, 0) == 0 ? ordered.size() : sized++, place);
        }
        long offset = 0;
        for (int i = 0; i < ordered.size(); i++) {
            Place place = ordered.get(i);
            int count = i >= sized && i < ordered.size() - 1 ? UNSIZED_CAPACITY : counts.getOrDefault(place, 0);
            long end = offset + (long) count * strides.applyAsInt(place.kind());
            if (end <= Integer.MAX_VALUE && place.set() < maxSets) {
                Range range = new Range(place.set(), place.binding(), place.kind(), count, (int) offset);
                ranges.add(range);
                byPlace.put(place, range);
            }
            offset = end;
        }
    }

    private static Kind kindOf(DescriptorKind kind) {
        return switch (kind) {
            case SAMPLER -> Kind.SAMPLER;
            case COMBINED_IMAGE_SAMPLER -> Kind.IMAGE_AND_SAMPLER;
            case SAMPLED_IMAGE, STORAGE_IMAGE, INPUT_ATTACHMENT -> Kind.IMAGE;
            case UNIFORM_TEXEL_BUFFER, STORAGE_TEXEL_BUFFER -> Kind.TEXEL_BUFFER;
            case UNIFORM_BUFFER, STORAGE_BUFFER -> Kind.BUFFER;
        };
    }

    public List<Range> ranges() {
        return ranges;
    }

    /**
     * The descriptors that a {@link IntrinsicOp#RESOURCE} picks from.
     *
     * @throws CompileException if the layout has no room for its variable
     */
    public Range find(Intrinsic resource) {
        Variable variable = resource.variable();
        Place place = Place.of(variable);
        Range range = byPlace.get(place);
        if (range == null && (place.kind() == Kind.IMAGE || place.kind() == Kind.SAMPLER)) {
            range = byPlace.get(new Place(place.set(), place.binding(), Kind.IMAGE_AND_SAMPLER));
        }
        int count = ((Placement.Descriptor) variable.placement()).count();
        if (range != null && (range.count() == 0 || range.count() >= count)) {
            return range;
        }
        if (place.set() >= maxSets) {
            throw resource.error("set " + place.set() + " is past the limit of " + maxSets + " descriptor sets");
        }
        String kind =
                DescriptorKind.of(variable).name().toLowerCase(Locale.ROOT).replace('_', ' ');
        throw resource.error("the descriptor layout has no room for " + Math.max(count, 1) + " of type '" + kind
                + "' at set " + place.set() + ", binding " + place.binding());
    }
}
