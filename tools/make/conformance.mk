# Checks against files that are not part of the project.

.PHONY: conformance
conformance: $(BUILD)/bin/l3d-render ## check l3d-render against outside files; DATA= names their folder
	@tests/conformance/run $(BUILD) "$(DATA)"
