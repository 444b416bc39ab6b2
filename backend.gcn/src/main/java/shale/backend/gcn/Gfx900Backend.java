package shale.backend.gcn;

import org.osgi.service.component.annotations.Component;
import shale.ir.api.service.Backend;
import shale.isa.gcn.Chip;

/** The backend for Vega. */
@Component(service = Backend.class)
public final class Gfx900Backend extends GcnBackend {
    public Gfx900Backend() {
        super(Chip.GFX900);
    }
}
