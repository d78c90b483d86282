import DayfoldKit
import DayfoldModel
import Synchronization

extension Action {
    static let importExport = [
        Action(upload: "import") { context in
            let prepared = try context.service.prepareImport(from: context.uploadedFile)
            return context.askToConfirm(.data(prepared, try context.service.dryRun.applyImport(prepared).value))
        },
        Action(upload: "restore") { context in
            let archive = try BackupArchive(context.uploadedFile)
            return context.askToConfirm(.backup(archive, try context.service.dryRun.restore(archive).value))
        },
        Action("take") { context in
            switch try context.takePendingUpload().content {
            case .data(let prepared, _):
                let result = try context.service.applyImport(prepared)
                return context.reply(to: result, saying: "Imported \(result.value.addedSummary ?? "nothing")")
            case .backup(let archive, let preview):
                let result = try context.service.restore(archive, expecting: preview)
                context.router.livePlan.refresh()
                return context.reply(to: result, saying: "Restored the plan: \(result.value.summary ?? "")")
            }
        },
        Action("take/update") { context in
            guard case .data(let prepared, _) = try context.takePendingUpload().content else {
                throw PlanError.uploadGone
            }
            let result = try context.service.applyImport(prepared, updating: true)
            let added = result.value.addedSummary.map { ", and imported \($0)" } ?? ""
            return context.reply(to: result, saying: "Updated \(result.value.updatedSummary ?? "nothing")\(added)")
        },
    ]
}

extension ActionContext {
    fileprivate var uploadedFile: ImportSource { ImportSource(name: values["name"], bytes: upload) }

    /// Keeps an upload, and opens the sheet that shows what it would do.
    fileprivate func askToConfirm(_ content: PendingUpload.Content) -> ActionResponse {
        let pending = PendingUpload(content: content)
        router.pendingUpload.withLock { $0 = pending }
        return ActionResponse(sheetPath: "/arrival/" + pending.key)
    }

    /// Removes and returns the upload that the request confirms.
    fileprivate func takePendingUpload() throws(PlanError) -> PendingUpload {
        guard let pending = router.pendingUpload.withLock({ $0?.key == values["key"] ? $0.take() : nil }) else {
            throw .uploadGone
        }
        return pending
    }
}
